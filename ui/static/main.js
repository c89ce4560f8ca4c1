// Joins the camera, the socket, the stage and the speaker. All decisions are made in Python.
import { remember, showAnswer, showModels, showProblem, showStatus } from "./board.js";
import { bindControls } from "./controls.js";
import { Cues } from "./cues.js";
import { byId, report } from "./dom.js";
import { Feed } from "./feed.js";
import { Files } from "./files.js";
import { Link } from "./link.js";
import { Pointer } from "./pointer.js";
import { Prompt } from "./prompt.js";
import { Pump } from "./pump.js";
import { Screen } from "./screen.js";
import { Settings } from "./settings.js";
import { browserVoices, Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { bindTeaching, download, showProfile } from "./teach.js";
import { Transcript } from "./transcript.js";

const SILENT_SERVER_MS = 8000;
const READER_FIRST_MS = 5000; // a screen reader has this long to read the first question alone

export function start() {
  const config = JSON.parse(byId("handlens").dataset.config);
  const inStudy = new URLSearchParams(location.search).has("join");
  const link = new Link({ opened, closed, event: handle });
  const notice = (phrase) => link.tell("notice", { phrase });
  const settings = new Settings(config.defaults, settingsChanged, inStudy);
  const speaker = new Speaker(config.phrases, settings.values, link.tell, giveUpBrowserVoice);
  const cues = new Cues(config.cues);
  const pump = new Pump(byId("video"), link.send);
  const stage = new Stage(pump.frames, settings.values);
  const screen = new Screen(settings, notice);
  const feed = new Feed(settings, pump, { changed: sourceChanged, complain, notice });
  const prompt = new Prompt(settings.values, link.tell, withVoice);
  const pointer = new Pointer((words) => order("Speak", { words }));
  const files = new Files(feed, config, { withVoice, notice });
  const transcript = new Transcript(notice);
  let greeting = "", waitingOrder = null;

  function complain(phrase, detail = "") {
    showProblem(detail || config.phrases[phrase]);
    remember("Said", config.phrases[phrase]);
    speaker.interject(phrase);
  }

  function giveUpBrowserVoice() {
    settings.set({ voice: "local" });
    if (byId("answer").textContent) link.tell("command", { name: "Repeat" });
    notice("no_browser_voice");
  }

  function settingsChanged(changes, byUser) {
    stage.applySettings();
    screen.apply();
    if (!byUser) return;
    link.tell("settings", changes);
    if ("voice" in changes) speaker.skip();
    if ("camera" in changes && feed.wanted) feed.start();
    if (byId("settings").open && ["voice", "browser_voice", "speech_rate"].some((name) => name in changes)) notice("voice_chosen");
  }

  function restart() {
    const { source } = feed;
    const turned = files.arrived(source);
    pump.stop();
    stage.reset(source);
    showActivity(null);
    if (!link.open) return;
    speaker.hush();
    if (!inStudy) link.tell("settings", settings.values); // a study's come from its plan
    link.tell("start", { source: !source ? "none" : source.track ? "camera" : "file", greeting, origin: source?.origin, turned });
    if (turned) waitingOrder = { name: "Read" };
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
    document.querySelector('[data-key="m"]').ariaPressed = activity === "pointer";
  }

  function opened(wasLost) {
    if (wasLost) showProblem(""), (greeting = "server_back");
    restart();
  }

  function closed(phrase) {
    pump.stop();
    stage.reset(feed.source); // nobody is left on a frozen picture
    if (phrase === "session_over") feed.stop();
    else complain(phrase);
  }

  const handlers = {
    Seen(event) {
      if (!pump.frames.has(event.frame)) return;
      const gesture = stage.seen(event);
      if (gesture) remember("Saw", gesture);
      pump.answered(event.frame, event.keep);
      if (waitingOrder) link.tell("command", waitingOrder), (waitingOrder = null);
    },
    View: (event) => stage.view(event),
    StillWanted: ({ frame }) => pump.sendStill(frame),
    Hush: () => speaker.hush(),
    Cue: ({ name }) => (cues.play(name), name === "stroke" && remember("Saw", "Palm stroke")),
    Audio: (event) => speaker.deliver(event),
    Transcript: ({ text }) => transcript.keep(text),
    Configured: ({ changes }) => settings.set(changes, false),
    Fault: ({ part }) => showProblem(config.phrases[`${part}_failed`]),
    Models: showModels,
    ProfileShown: showProfile,
    Download: download,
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
    handlers[event.type]?.(event);
  }

  // A page cannot tell whether a screen reader is running, so it asks, once.
  function withVoice(next) {
    if (settings.voiceChosen) return next();
    const dialog = byId("first-start");
    const timer = setTimeout(() => speaker.interject("choose_voice", "local"), READER_FIRST_MS);
    dialog.querySelector('[value="browser"]').hidden = !browserVoices().length;
    dialog.onkeydown = () => clearTimeout(timer);
    dialog.onclose = () => {
      clearTimeout(timer);
      speaker.hush();
      settings.set({ voice: dialog.returnValue || "local" });
      next();
    };
    dialog.showModal();
    setTimeout(() => cues.play("loupe"), 100);
  }

  function order(name, fields) {
    if (name === "Reset") screen.leave();
    if (link.lost) complain(link.lost);
    else if (name === "Begin" && !feed.source) withVoice(() => ((waitingOrder = { name, fields }), feed.start()));
    else link.tell("command", { name, fields });
  }

  const listVoices = () => {
    settings.offer("browser_voice", browserVoices().map(({ name }) => [name, name]));
    byId("voice").querySelector('[value="browser"]').disabled = !browserVoices().length;
  };
  window.speechSynthesis?.addEventListener?.("voiceschanged", listVoices);
  listVoices();

  bindControls(settings.values, order);
  bindTeaching(order, link.tell);
  byId("stage").onclick = (event) => event.target.closest(".zoomed") && feed.source && order("Name", { at: stage.locate(event) });
  byId("start").onclick = () => {
    if (!feed.wanted) return withVoice(() => feed.start());
    feed.stop();
    speaker.interject("stopped");
  };
  byId("sample").onclick = () => withVoice(() => feed.show({ url: "/handlens/sample.webm" }));
  byId("retry").onclick = () => link.tell("retry");
  byId("open-settings").onclick = () => byId("settings").showModal();
  setInterval(() => pump.waitedMs > SILENT_SERVER_MS && link.abandon(), 1000);
  if (!isSecureContext) showProblem(config.phrases.insecure);
  stage.applySettings();
  feed.resume();
  byId("handlens").dataset.ready = true;
}
