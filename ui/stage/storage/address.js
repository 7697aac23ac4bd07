// What a host hands to `mount` as its `address`.

/** @import { Address } from "../types.js" */
import { attempt } from "./storage.js";

/**
 * @param {Window} page the window whose address bar the stage may use
 * @param {RegExp} [hostOptions] matches each parameter that is the host's own, and must stay
 * @returns {Address}
 */
export function addressBar(page, hostOptions) {
  const { location, history } = page;
  /** @param {string} query */
  function searchFor(query) {
    const own = location.search.split(/[?&]/).filter((part) => hostOptions?.test(part));
    return `?${[query, ...own].join("&")}`;
  }
  return {
    read: () => location.search,
    // Replaced in place, so that Back still leaves the app.
    write(query) {
      const search = searchFor(query);
      if (search !== location.search)
        attempt(() => history.replaceState(history.state, "", search));
    },
    href: (query) => location.pathname + searchFor(query),
    link: (query) => `${location.origin}${location.pathname}?${query}`,
    target: page === window ? "_self" : "_parent",
  };
}
