// The body of the Streamlit component: fetches the stage from our own routes, once.

/** @import * as Host from "../stage/hosts/streamlit.js" */

const base = new URL("lab/", location.origin + location.pathname.replace(/\/?$/, "/"));

/** @param {string} tag @param {object} properties */
function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

/** @type {Promise<[typeof Host, ...unknown[]]> | null} */
let ready = null;

/** @param {Host.Component} component */
export default function (component) {
  ready ??= Promise.all([
    import(new URL("stage/hosts/streamlit.js", base).href),
    load("script", { src: new URL("plotly.min.js", base) }),
    load("link", { rel: "stylesheet", href: new URL("stage/stage.css", base) }),
  ]);
  ready.then(([{ render }]) => render(component, base));
}
