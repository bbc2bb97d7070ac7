// Which saved work a visit returns to.

const bookmarkKey = "throughline.revision";

/** The revision that this tab last had, or else the one that any tab last had. */
export function readBookmark(): string | undefined {
  try {
    return sessionStorage.getItem(bookmarkKey) ?? localStorage.getItem(bookmarkKey) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeBookmark(revision: string): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(bookmarkKey, revision);
  } catch {
    // The work is still in the list of saved work.
  }
}
