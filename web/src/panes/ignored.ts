import type { Ignored } from "../editor/lines";
import type { Diagnostic } from "../engine/report";

/** Short enough to stand beside a key. The problem's message says the rest. */
const reasons: Record<string, string> = {
  "ignored/unknown": "no such key",
  "ignored/misplaced": "in the wrong place",
  "ignored/switched-off": "switched off",
  "ignored/swallowed": "replaced by a default",
  "ignored/overridden": "overridden",
  "ignored/duplicate": "set twice",
  "ignored/dropped": "dropped by the platform",
  "ignored/unread": "never read",
  "ignored/unsupported": "not supported",
};

export function ignoredIn(diagnostics: Diagnostic[], path: string): Ignored[] {
  return diagnostics
    .filter(({ code }) => code.startsWith("ignored/"))
    .flatMap(({ code, at, related }) => {
      const others = related.filter(({ pointer, message }) => pointer && message === "also switched off");
      return [at, ...others.map((other) => other.at)].map((key) => ({ at: key, reason: reasons[code] ?? "no effect" }));
    })
    .filter(({ at }) => at.file === path);
}
