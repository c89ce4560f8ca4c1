export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// For tests and benchmarks to listen to.
export const report = (name, detail) => dispatchEvent(new CustomEvent(`handlens:${name}`, { detail }));
