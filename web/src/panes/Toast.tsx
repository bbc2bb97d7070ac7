import type { Playground } from "../state/playground";

/** The latest notice. It stays until it is dismissed or the user edits something. */
export function Toast({ playground }: { playground: Playground }) {
  const notice = playground.notice.value;
  return (
    <div role="status">
      {notice && (
        <div class="toast">
          {notice.trouble && <i class="severity warning" />}
          <span>{notice.text}</span>
          {notice.undo && (
            <button type="button" class="button" onClick={notice.undo}>
              Undo
            </button>
          )}
          <button
            type="button"
            class="close"
            aria-label="Dismiss"
            onClick={() => {
              playground.notice.value = undefined;
            }}
          />
        </div>
      )}
    </div>
  );
}
