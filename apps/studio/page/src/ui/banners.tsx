import type { ComponentChildren } from "preact";
import type { Session } from "../session";

function Banner({
  kind,
  title,
  text,
  children,
}: {
  kind: string;
  title: string;
  text: string;
  children?: ComponentChildren;
}) {
  return (
    <div class={`banner ${kind}`} role="alert">
      <p>
        <b>{title}</b> {text}
      </p>
      {children}
    </div>
  );
}

export function Banners({ session }: { session: Session }) {
  const { state, outage, refusal } = session;
  return (
    <div class="banners">
      {outage && <Banner kind="outage" title="Not connected." text={outage} />}
      {state?.error && (
        <Banner
          kind="error"
          title="The file does not load, so this is its last good version."
          text={state.error}
        />
      )}
      {state && state.conflicts.length > 0 && (
        <Banner
          kind="conflict"
          title="Changed on disk while you had unsaved edits:"
          text={state.conflicts.join(", ")}
        >
          <button title="Saves over what is on disk" onClick={() => session.save(true)}>
            Keep mine
          </button>
          <button title="Undo brings your edits back" onClick={session.revert}>
            Take the disk's
          </button>
        </Banner>
      )}
      {refusal && !outage && (
        <Banner kind="refusal" title="Not done." text={refusal}>
          <button onClick={() => session.dismissRefusal()}>Dismiss</button>
        </Banner>
      )}
    </div>
  );
}
