// What the application uses and the oldest browsers that it supports lack.

// Chrome before 119, Firefox before 121 and Safari before 17.4.
Promise.withResolvers ??= () => {
  /** @type {any} */
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

// Firefox before 119 does not pass these properties on to their attributes.
const ARIA = `Busy Checked ColCount ColIndex Current Description Disabled Expanded Hidden Invalid Label
  Pressed RowCount RowIndex Selected Sort ValueMax ValueMin ValueNow ValueText`;

for (const property of ["role", ...ARIA.split(/\s+/).map((name) => `aria${name}`)]) {
  const attribute = property.toLowerCase().replace("aria", "aria-");
  if (property in Element.prototype) continue;
  Object.defineProperty(Element.prototype, property, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}
