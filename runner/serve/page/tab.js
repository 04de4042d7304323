// The name of this tab, which lasts through a reload. It is stored only while no page is open here,
// so that a copy of the tab gets a name of its own.

const key = "labrun tab";

function claim() {
  try {
    const name = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    addEventListener("pagehide", () => sessionStorage.setItem(key, thisTab));
    addEventListener("pageshow", () => sessionStorage.removeItem(key));
    return name;
  } catch {
    return null;
  }
}

/** @type {string} */
export const thisTab = claim() ?? crypto.randomUUID();
