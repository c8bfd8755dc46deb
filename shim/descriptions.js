// Where a parameter's description comes from.
/** @import { Field } from './dom.js' */
import { isElement, isTag, queryTreeOf } from './dom.js';
import { trim } from './parameters.js';

/**
 * Gives the text of each labelled control. It reads every label once, because `control.labels` would search the whole
 * page again for each control.
 * @param {HTMLFormElement} form
 * @returns {Map<Element, string>}
 */
export function labelsOf(form) {
  const labels = new Map();
  for (const label of queryTreeOf(form, 'label')) {
    const control = isTag(label, 'label') && label.control;
    if (!control) continue;
    const text = trim(textAroundControls(label));
    labels.set(control, labels.has(control) ? `${labels.get(control)}; ${text}` : text);
  }
  return labels;
}

/**
 * @param {Node} node
 * @returns {string}
 */
export function textAroundControls(node) {
  if (!isElement(node)) return node.nodeType === node.TEXT_NODE ? (node.nodeValue ?? '') : '';
  const isControl =
    isTag(node, 'button', 'input', 'meter', 'output', 'progress', 'select', 'textarea') ||
    Reflect.get(node.constructor, 'formAssociated');
  return isControl ? '' : [...node.childNodes].map(textAroundControls).join('');
}

/**
 * One control describes itself. A group is described by the nearest `<fieldset>` that holds all of it.
 * @param {Field[]} controls
 * @param {Map<Element, string>} labels
 */
export function descriptionOf(controls, labels) {
  const [first] = controls;
  if (first && controls.length === 1) {
    return first.getAttribute('toolparamdescription') || labels.get(first) || first.getAttribute('aria-description');
  }
  for (let parent = first?.parentElement; parent && parent !== first?.form; parent = parent.parentElement) {
    if (isTag(parent, 'fieldset') && controls.every((control) => parent.contains(control))) {
      return parent.getAttribute('toolparamdescription');
    }
  }
}
