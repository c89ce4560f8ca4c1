// Where frames come from: the camera, a photo or a video. No file is ever stored.
import { element } from "../shared/dom.js";

/**
 * @typedef {object} Source
 * @property {MediaStream} [stream] of a camera, or of a video that the server decodes
 * @property {MediaStreamTrack} [track] only a camera has one
 * @property {boolean} [substitute] the chosen camera is missing, and this is another
 * @property {string} [url] of a video that the browser can play
 * @property {HTMLCanvasElement | OffscreenCanvas} [photo]
 * @property {File} [file] it is kept so that its other pages can be opened
 * @property {{ page: number, pages: number }} [origin]
 */

const STILL_PIXELS = 12.6e6;
const LONGEST_CANVAS = 16384;

export class SourceError extends Error {
  constructor(phrase, detail = "") {
    super(detail);
    this.phrase = phrase;
  }
}

const CAMERA_PHRASES = {
  NotAllowedError: "camera_denied",
  SecurityError: "camera_denied",
  NotFoundError: "camera_missing",
  OverconstrainedError: "camera_missing",
};

/** @returns {Promise<Source>} */
export async function openCamera(deviceId) {
  if (!isSecureContext) throw new SourceError("insecure");
  // Zoom and reading need all the pixels that the camera gives at a usable rate.
  /** @type {MediaTrackConstraints} */
  const video = {
    width: { ideal: 3840 },
    height: { ideal: 2160 },
    advanced: [{ frameRate: { min: 24 } }],
  };
  if (deviceId) {
    video.deviceId = { exact: deviceId };
  } else if (matchMedia("(pointer: coarse)").matches) {
    video.facingMode = "environment";
    video.advanced.unshift({ facingMode: "environment" });
  }
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ video });
    return { stream, track: stream.getVideoTracks()[0] };
  } catch (error) {
    const phrase = CAMERA_PHRASES[error.name] ?? "camera_busy";
    if (deviceId && phrase === "camera_missing") {
      return { ...(await openCamera("")), substitute: true };
    }
    throw new SourceError(phrase);
  }
}

export async function cameras() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const usable = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  return [
    ["", "Automatic"],
    ...usable.map(({ deviceId, label }, index) => [deviceId, label || `Camera ${index + 1}`]),
  ];
}

export function release(source) {
  source?.stream?.getTracks().forEach((track) => track.stop());
  if (source?.url) URL.revokeObjectURL(source.url);
}

export async function openFile(file, limits) {
  const refusal = (why) => new SourceError("bad_file", `${file.name}: ${why}.`);
  if (!file.size) throw refusal("the file is empty");
  if (file.type.startsWith("video/")) {
    const probe = element("video", { src: URL.createObjectURL(file) });
    await new Promise((resolve) => (probe.onloadeddata = probe.onerror = resolve));
    if (probe.videoWidth) return { url: probe.src };
    URL.revokeObjectURL(probe.src);
  }
  if (file.size > limits.maxPhotoBytes) {
    throw refusal(`it is over the limit of ${limits.maxPhotoBytes / 1e6} MB`);
  }
  // Only a JPEG is sure to have one page and no transparency. The server sees to all the others.
  if (file.type !== "image/jpeg") return openDecoded(file);
  // An image element gives the size from the header, before the pixels take any memory.
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!width) return openDecoded(file);
  if (width * height > limits.maxPhotoPixels) {
    throw refusal(
      `${width}x${height} is over the limit of ${limits.maxPhotoPixels / 1e6} megapixels`,
    );
  }
  const photo = drawn(image, width, height, stillSide(width, height), new OffscreenCanvas(1, 1));
  return { photo };
}

// The server decodes a page of a file, or a video whose JPEGs are then played onto a canvas.
export async function openDecoded(file, page = 1) {
  const reply = await fetch(
    `/decode?${new URLSearchParams({ name: file.name, page: String(page) })}`,
    { method: "POST", body: file },
  );
  if (!reply.ok) throw new SourceError("bad_file", await reply.text());
  const canvas = document.createElement("canvas");
  const draw = (picture) => {
    drawn(picture, picture.width, picture.height, Infinity, canvas);
    picture.close();
  };
  if (reply.headers.get("content-type") === "application/json") {
    const { jpeg, origin } = await reply.json();
    const decoded = await fetch(`data:image/jpeg;base64,${jpeg}`);
    draw(await createImageBitmap(await decoded.blob()));
    return { photo: canvas, file, origin };
  }
  const frames = timedPictures(reply.body);
  draw((await frames.next()).value.picture);
  const second = await frames.next();
  if (second.done) return { photo: canvas };
  const stream = canvas.captureStream();
  draw(second.value.picture);
  (async (started) => {
    for await (const frame of frames) {
      await new Promise((resolve) =>
        setTimeout(resolve, started + 1000 * frame.time - performance.now()),
      );
      if (!stream.active) break;
      draw(frame.picture);
    }
  })(performance.now());
  return { stream };
}

/** @returns {AsyncGenerator<{ time: number, picture: ImageBitmap }, any>} */
async function* timedPictures(body) {
  const reader = body.getReader({ mode: "byob" });
  const read = async (length) => (await reader.read(new Uint8Array(length), { min: length })).value;
  try {
    for (let header; (header = await read(8))?.length;) {
      const fields = new DataView(header.buffer);
      const jpeg = await read(fields.getUint32(4, true));
      yield {
        time: fields.getFloat32(0, true),
        picture: await createImageBitmap(new Blob([jpeg])),
      };
    }
  } finally {
    reader.cancel();
  }
}

// A still is limited by its area, so that a tall screenshot keeps its print.
export function stillSide(width, height) {
  return Math.min(
    Math.sqrt((STILL_PIXELS * Math.max(width, height)) / Math.min(width, height)),
    LONGEST_CANVAS,
  );
}

// Draws a picture on a canvas, over white, with no side longer than `longest`.
export function drawn(picture, width, height, longest, canvas) {
  const scale = Math.min(longest / Math.max(width, height), 1);
  const size = { width: Math.round(width * scale) || 1, height: Math.round(height * scale) || 1 };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = canvas.getContext("2d", { alpha: false });
  context.fillStyle = "#fff";
  context.fillRect(0, 0, size.width, size.height);
  context.drawImage(picture, 0, 0, size.width, size.height);
  return canvas;
}
