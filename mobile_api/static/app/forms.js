import { fill, h, isComposing } from "./dom.js";

export function field(label, attributes, hint) {
  const input = h("input", { required: true, autocapitalize: "none", spellcheck: "false", ...attributes });
  return h("div.field", {}, h("label", {}, h("span", {}, label), input), hint && h("small", {}, hint));
}

export const currentPassword = (label = gettext("Password")) =>
  field(label, { name: "password", type: "password", autocomplete: "current-password" });

export const newPassword = (name, label = gettext("New password")) =>
  field(label, { name, type: "password", autocomplete: "new-password", minlength: 8 }, gettext("At least 8 characters."));

/** Calls `submit` with the values by name. What the API refuses is said in the form, which keeps what was typed. */
export function form(fields, label, submit) {
  const problem = h("p.problem", { role: "alert" });
  const button = h("button.button", {}, label);
  const element = h("form.form", { onsubmit, onkeydown: ignoreComposingEnter }, fields, problem, button);

  async function onsubmit(event) {
    event.preventDefault();
    fill(problem);
    button.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(element)));
    } catch (error) {
      const faults = error.fields ?? {};
      fill(problem, Object.values(faults).flat().join(" ") || error.message);
      for (const input of element.elements) input.ariaInvalid = input.name in faults ? "true" : null;
      element.querySelector("[aria-invalid]")?.focus();
    } finally {
      button.disabled = false;
    }
  }
  return element;
}

export function ignoreComposingEnter(event) {
  if (event.key === "Enter" && isComposing(event) && !event.isComposing) event.preventDefault();
}
