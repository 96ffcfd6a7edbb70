// Stores one game for each entry of the tab's history. So reload and Back restore a game, and any
// new navigation starts a fresh one.

export interface SavedGame {
  /** One character per step: the index of its operation, in base 36. */
  codes: string;
  /** The codes of the game before the last Restart. */
  restartedCodes: string;
  /** The step that the plan viewer shows, or null if it is closed. */
  viewedStep: string | null;
}

const NEW_GAME: SavedGame = { codes: "", restartedCodes: "", viewedStep: null };

/** The fallback if the browser blocks session storage. */
const memoryCache = new Map<string, SavedGame>();

/** The history entry stores only an ID, because browsers limit the rate of `replaceState`. */
function getStorageKey(fragment: string): string {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  return `pots game ${String(history.state)} ${fragment}`;
}

export function saveGame(fragment: string, game: SavedGame): void {
  const key = getStorageKey(fragment);
  memoryCache.set(key, game);
  try {
    sessionStorage.setItem(key, JSON.stringify(game));
  } catch {
    // The game continues, and only a reload would lose it.
  }
}

export function loadGame(fragment: string): SavedGame {
  const key = getStorageKey(fragment);
  try {
    const text = sessionStorage.getItem(key);
    if (text !== null && !memoryCache.has(key)) return JSON.parse(text) as SavedGame;
  } catch {
    // Session storage is blocked, so it contains nothing.
  }
  return memoryCache.get(key) ?? NEW_GAME;
}
