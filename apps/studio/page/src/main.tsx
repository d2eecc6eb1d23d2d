import { render } from "preact";
import type { Showing } from "./api";
import { Playback } from "./playback";
import { Session } from "./session";
import "./style.css";
import { Player } from "./ui/player";
import { Studio } from "./ui/studio";

function startPlayer(showing: Showing, playback: Playback) {
  document.title = `${showing.title} · Riposte`;
  playback.load(showing.film, null);
  if (!matchMedia("(prefers-reduced-motion)").matches) playback.toggle();
  return <Player showing={showing} playback={playback} />;
}

/** Until a person moves the playhead, it rests on the first hit, or else in the first window. */
function showFilm({ film, action }: Session, playback: Playback): void {
  const isNewAction = film?.action?.matchup.action !== playback.film?.action?.matchup.action;
  playback.load(film, action?.fps ?? null);
  if (isNewAction) playback.untouched = true;
  if (!playback.untouched || playback.playing) return;
  const hit = film?.happenings.find(({ event }) => event === "hit");
  const window = action?.windows[0];
  if (hit) playback.seekWorldTime(hit.t);
  else playback.seekActionTime(window ? (window.from + window.to) / 2 : 0);
  playback.untouched = true;
}

function startStudio(playback: Playback) {
  const session = new Session();
  session.watch(() => {
    const { state, film } = session;
    if (state)
      document.title = `${state.unsaved ? "• " : ""}${state.file.split("/").at(-1)} · Riposte Studio`;
    if (film !== playback.film) showFilm(session, playback);
  });
  addEventListener("beforeunload", (event) => {
    if (session.unsaved) event.preventDefault();
  });
  session.start();
  return <Studio session={session} playback={playback} />;
}

const showing = JSON.parse(
  document.getElementById("showing")?.textContent ?? "null",
) as Showing | null;
const playback = new Playback();
render(
  showing ? startPlayer(showing, playback) : startStudio(playback),
  document.getElementById("app") ?? document.body,
);
