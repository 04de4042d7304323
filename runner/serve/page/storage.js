// What the browser remembers between visits. A browser may refuse to, so nothing here throws.

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`labrun ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @returns {boolean} Whether the browser agreed.
 */
export function remember(key, value) {
  try {
    if (value === null) {
      localStorage.removeItem(`labrun ${key}`);
    } else {
      localStorage.setItem(`labrun ${key}`, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}

/** @param {string} opening Of the keys that are wanted. */
export function keysWith(opening) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`labrun ${opening}`))
      .map((key) => key.slice("labrun ".length));
  } catch {
    return [];
  }
}
