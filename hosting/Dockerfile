# From the repository's root: docker build -f hosting/Dockerfile -t boundary-lab .
FROM python:3.12-slim

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

COPY app.py ./
COPY .streamlit/config.toml .streamlit/
COPY core core
COPY playground playground
COPY ui ui
COPY hosting/health.py ./
RUN python -m compileall -q . && useradd --create-home --uid 10001 lab
USER 10001

# Inside a container, the published port decides who may connect.
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0 STREAMLIT_SERVER_PORT=8501 STREAMLIT_SERVER_HEADLESS=true
# To print its welcome, Streamlit would ask another host for this machine's public address.
ENV STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE=true
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "health.py"]
CMD ["streamlit", "run", "app.py"]
