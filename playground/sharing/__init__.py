"""A scene outside the app: links, files and exports."""
