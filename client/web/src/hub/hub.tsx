// Starts a hub's front page.

import { render } from "preact";

import { Wordmark } from "../ui/kit/wordmark";
import { Alone } from "./alone";
import { PlayNow } from "./play-now";
import { RoomList } from "./room-list";
import { followHub } from "./state";
import { War } from "./war";

const hubUrl = new URL(".", location.href).href.replace(/\/$/, "");

function Front() {
  return (
    <>
      <div class="column">
        <header class="masthead">
          <Wordmark />
        </header>
        <main>
          <div class="pitch">
            <h1>
              Ten thousand ships <em>await your orders.</em>
            </h1>
            <p>
              Take planets, build fleets and fight for a galaxy, with friends or strangers. Nothing
              to install, and no account.
            </p>
          </div>
          <PlayNow />
          <Alone />
          <RoomList />
        </main>
        <footer>
          Host from your own computer, with no open port:{" "}
          <code>myriad-server serve --hub {hubUrl}</code>
        </footer>
      </div>
      <War />
    </>
  );
}

followHub();
render(<Front />, document.getElementById("front")!);
