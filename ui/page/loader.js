// The body of the Streamlit component: fetches the stage from our own routes, once.

const base = new URL("lab/", location.origin + location.pathname.replace(/\/?$/, "/"));

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

let ready = null;

export default function (component) {
  ready ??= Promise.all([
    import(new URL("stage/streamlit.js", base).href),
    load("script", { src: new URL("plotly.min.js", base) }),
    load("link", { rel: "stylesheet", href: new URL("stage/stage.css", base) }),
  ]);
  ready.then(([{ mount }]) => mount(component, base));
}
