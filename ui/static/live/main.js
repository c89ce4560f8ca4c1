// Joins the camera, the socket, the stage and the speaker. Python decides what each gesture
// and each request leads to.
import { remember, showAnswer, showModels, showProblem, showStatus } from "./board.js";
import { action, bindControls, command, markPressed } from "./controls.js";
import { Cues } from "./cues.js";
import { byId, report, targetOf } from "../shared/dom.js";
import { download } from "../shared/transfer.js";
import { Feed } from "./feed.js";
import { Files } from "./files.js";
import { askForVoice, listBrowserVoices } from "./first-start.js";
import { Link } from "./link.js";
import { Pointer } from "./pointer.js";
import { Prompt } from "./prompt.js";
import { Pump } from "./pump.js";
import { Screen } from "./screen.js";
import { Settings } from "./settings.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { bindTeaching, showProfile } from "./teach.js";
import { Transcript } from "./transcript.js";

const SILENT_SERVER_MS = 8000;

export function start() {
  const config = JSON.parse(byId("handlens").dataset.config);
  const inStudy = new URLSearchParams(location.search).has("join");
  const link = new Link({ opened, closed, event: handle });
  const notice = (phrase) => link.tell("notice", { phrase });
  const settings = new Settings(config.defaults, settingsChanged, inStudy);
  const speaker = new Speaker(config.phrases, settings.values, link.tell, giveUpBrowserVoice);
  const cues = new Cues(config.cues);
  const pump = new Pump(byId("video", HTMLVideoElement), link.send);
  const stage = new Stage(pump.frames, settings.values, config.gestures);
  const screen = new Screen(settings, notice);
  const feed = new Feed(settings, pump, { changed: sourceChanged, complain, notice });
  const prompt = new Prompt(settings.values, link.tell, withVoice);
  const pointer = new Pointer((words) => send(command("speak", { words })));
  const files = new Files(feed, config, { withVoice, notice });
  const transcript = new Transcript(notice);
  let greeting = "";
  let waitingRequest = null; // it is sent once the server has seen the first frame

  function complain(phrase, detail = "") {
    showProblem(detail || config.phrases[phrase]);
    remember("Said", config.phrases[phrase]);
    speaker.interject(phrase);
  }

  function giveUpBrowserVoice() {
    settings.set({ voice: "local" });
    if (byId("answer").textContent) link.tell("action", { name: "repeat" });
    notice("no_browser_voice");
  }

  function settingsChanged(changes, byUser) {
    stage.applySettings();
    screen.apply();
    if (!byUser) return;
    link.tell("settings", changes);
    if ("voice" in changes) speaker.skip();
    if ("camera" in changes && feed.wanted) feed.start();
    const isOfVoice = ["voice", "browser_voice", "speech_rate"].some((name) => name in changes);
    if (isOfVoice && byId("settings", HTMLDialogElement).open) notice("voice_chosen");
  }

  function restart() {
    const { source } = feed;
    const turned = files.arrived(source);
    pump.stop();
    stage.reset(source);
    showActivity(null);
    if (!link.open) return;
    speaker.hush();
    if (!inStudy) link.tell("settings", settings.values); // in a study, they come from its plan
    const kind = source?.track ? "camera" : "file";
    link.tell("start", {
      source: source ? kind : "none",
      greeting,
      origin: source?.origin,
      turned,
    });
    if (turned) waitingRequest = action("read");
    greeting = "";
    if (source) pump.start(source);
  }

  function sourceChanged(why) {
    greeting = why;
    showAnswer("");
    stage.caption("");
    transcript.keep("");
    screen.keepAwake(Boolean(feed.source));
    restart();
    if (link.lost) complain(link.lost);
  }

  function showActivity(activity) {
    pointer.hide();
    markPressed("pointer", activity === "pointer");
  }

  function opened(wasLost) {
    if (wasLost) {
      showProblem("");
      greeting = "server_back";
    }
    restart();
  }

  function closed(phrase) {
    pump.stop();
    stage.reset(feed.source); // the user must not be left with a frozen picture
    if (phrase === "session_over") feed.stop();
    else complain(phrase);
  }

  // Each event that the server sends has a handler here, under its tag.
  const handlers = {
    Seen(event) {
      if (!pump.frames.has(event.frame)) return;
      const gesture = stage.seen(event);
      if (gesture) remember("Saw", gesture);
      pump.answered(event.frame, event.keep);
      if (waitingRequest) link.tell(waitingRequest.type, waitingRequest);
      waitingRequest = null;
    },
    View: (event) => stage.view(event),
    StillWanted: ({ frame }) => pump.sendStill(frame),
    Hush: () => speaker.hush(),
    Cue({ name }) {
      cues.play(name);
      // A swipe is over before any frame can show it, so its sound is the only sign of it.
      if (name === "stroke") remember("Saw", config.gestures[name].label);
    },
    Beep: ({ hertz, seconds }) => cues.beep(hertz, seconds),
    Audio: (event) => speaker.deliver(event),
    Transcript: ({ text }) => transcript.keep(text),
    Configured: ({ changes }) => settings.set(changes, false),
    Fault: ({ part }) => showProblem(config.phrases[`${part}_failed`]),
    Models: showModels,
    ProfileShown: showProfile,
    Download: ({ name, text }) => download(name, text),
    Pointer: (event) => pointer.show(event),
    Doing: ({ activity }) => showActivity(activity),
    Prompt: (event) => prompt.show(event),
    Say(event) {
      if (event.phrase) showStatus(event.text);
      remember("Said", event.text);
      speaker.say(event);
    },
    Answer({ text, outline }) {
      showAnswer(text);
      stage.caption(text);
      stage.outline(outline);
    },
    Problem({ text, frame }) {
      showProblem(text);
      if (frame !== null) pump.answered(frame);
    },
  };

  function handle(event) {
    report("event", { ...event, lag: performance.now() - pump.sentAt });
    if (Object.hasOwn(handlers, event.type)) {
      handlers[event.type](event);
    } else {
      // This is reported and not thrown, so that the events which came with it are still handled.
      reportError(new Error(`The server sent an event that the page does not know: ${event.type}`));
      complain("page_outdated");
    }
  }

  function withVoice(next) {
    if (settings.voiceChosen) next();
    else askForVoice(settings, speaker, cues, next);
  }

  /** @type {import("./controls.js").Send} */
  function send(request, needsCamera = false) {
    if (request.name === "live") screen.leave();
    if (link.lost) {
      complain(link.lost);
    } else if (needsCamera && !feed.source) {
      withVoice(() => {
        waitingRequest = request;
        feed.start();
      });
    } else {
      link.tell(request.type, request);
    }
  }

  window.speechSynthesis?.addEventListener?.("voiceschanged", () => listBrowserVoices(settings));
  listBrowserVoices(settings);
  bindControls(settings.values, send);
  bindTeaching(send, link.tell);
  byId("stage").onclick = (event) => {
    if (feed.source && targetOf(event).closest(".zoomed")) {
      send(command("name", { at: stage.locate(event) }));
    }
  };
  byId("start").onclick = () => {
    if (!feed.wanted) return withVoice(() => feed.start());
    feed.stop();
    speaker.interject("stopped");
  };
  byId("sample").onclick = () => withVoice(() => feed.show({ url: "/handlens/sample.webm" }));
  byId("retry").onclick = () => link.tell("retry");
  byId("open-settings").onclick = () => byId("settings", HTMLDialogElement).showModal();
  setInterval(() => {
    if (pump.waitedMs > SILENT_SERVER_MS) link.abandon();
  }, 1000);
  if (!isSecureContext) showProblem(config.phrases.insecure);
  stage.applySettings();
  feed.resume();
  byId("handlens").dataset.ready = "true";
}
