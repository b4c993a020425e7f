// Builds elements, and updates the page to match them. Strings only ever become text nodes, never HTML.

/** @typedef {Node | string | false | 0 | null | undefined} Child */

/**
 * Makes an element, as in el("p.note", {title: "…"}, child, …). Attributes and children that are false or missing are left out.
 * @param {string} kind a tag, and classes after dots
 * @param {...(Record<string, string | false | undefined> | Child | Child[])} parts
 * @returns {HTMLElement}
 */
export function el(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const part of parts.flat()) {
    if (!part) continue;
    if (part instanceof Node || typeof part === "string") {
      node.append(part);
      continue;
    }
    for (const [name, value] of Object.entries(part)) {
      if (typeof value === "string") node.setAttribute(name, value);
    }
  }
  return node;
}

/**
 * Returns the key that pairs an old node with a new one. Without a key, a button is never reused for another request.
 * @param {Node} node
 * @returns {string}
 */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  return [node.tagName, node.id, node.dataset.key ?? node.dataset.send, node.dataset.do].join("|");
}

/**
 * Changes the children of old to match those of fresh. Matching nodes are reused, so they keep the focus and the selection.
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((candidate) => identity(candidate) === identity(node));
    return at < 0 ? node : update(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, i) => {
    if (old.childNodes[i] !== node) old.insertBefore(node, old.childNodes[i] ?? null);
  });
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 * @returns {ChildNode} old, after it has been changed to match fresh
 */
function update(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, fresh);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
