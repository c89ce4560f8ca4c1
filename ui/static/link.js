// The socket to the server, which opens itself again whenever it closes.
const RECONNECT_MS = 1500, TRY_LATER = 1013, SESSION_OVER = 4000;

export class Link {
  #socket;
  lost = null; // the phrase for why, while it is

  // `on` has opened(wasLost), closed(phrase) and event(event).
  constructor(on) {
    this.on = on;
    this.#connect();
  }

  get open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send = (data) => this.open && this.#socket.send(data);
  tell = (type, fields) => this.send(JSON.stringify({ type, ...fields }));

  // A phone that has lost its network gets no close, only silence.
  abandon() {
    const socket = this.#socket;
    socket.onclose({});
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  #connect() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
    let welcomed = false;
    this.#socket.onmessage = ({ data }) => {
      const events = JSON.parse(data);
      if (!welcomed && events[0].type !== "Problem") {
        const wasLost = Boolean(this.lost);
        [welcomed, this.lost] = [true, null];
        this.on.opened(wasLost);
      }
      events.forEach(this.on.event);
    };
    this.#socket.onclose = async ({ code }) => {
      if (code === SESSION_OVER) return this.on.closed((this.lost = "session_over"));
      setTimeout(() => this.#connect(), RECONNECT_MS);
      // A socket never tells why it was refused, but a plain request does.
      const refused = this.lost && (await fetch("/handlens/dom.js").catch(() => null))?.status === 403;
      const phrase = code === TRY_LATER ? "too_many" : refused ? "link_refused" : "server_lost";
      if (phrase !== this.lost && !this.open) this.on.closed((this.lost = phrase));
    };
  }
}
