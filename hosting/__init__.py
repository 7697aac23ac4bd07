"""The static site's build, and the recipes for hosting the app."""
