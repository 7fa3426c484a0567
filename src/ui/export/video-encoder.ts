/** Encodes the frames of a canvas as a video file, with the browser's WebCodecs encoder. */
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
  type VideoCodec,
} from 'mediabunny';
import { LimitError, LIMITS } from '../../support/limits.ts';

/** In order of preference. H.264 in MP4 is the format that most sites and chat programs accept. */
const CODECS: VideoCodec[] = ['avc', 'vp9', 'vp8'];
/** Thin lines and small text show artefacts at any lower quality. */
const QUALITY = new Quality('very-high');
/** Constant, because some players and sites ignore the duration of a long frame. */
const FRAME_RATE = 30;

export interface CanvasEncoder {
  extension: string;
  /** Adds the canvas's current content. Resolves once the encoder can accept another frame. */
  addFrame(durationMs: number, signal: AbortSignal): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

/** The width and height of `canvas` must be even, as H.264 requires. */
export async function startVideoEncoder(canvas: OffscreenCanvas): Promise<CanvasEncoder> {
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(CODECS, { width, height, frameRate: FRAME_RATE, quality: QUALITY });
  if (!codec) {
    throw new Error(
      `this browser cannot encode H.264, VP9 or VP8 video at ${width} × ${height} px. A GIF needs no video encoder`,
    );
  }
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  let byteCount = 0;
  const source = new CanvasSource(canvas, {
    codec,
    quality: QUALITY,
    onEncodedPacket: (packet) => (byteCount += packet.byteLength),
  });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  await output.start();

  let elapsedMs = 0;
  let frameCount = 0;
  return {
    extension: format.fileExtension,
    async addFrame(durationMs, signal) {
      elapsedMs += durationMs;
      const endFrame = Math.round((elapsedMs * FRAME_RATE) / 1000);
      for (; frameCount < endFrame; frameCount++) {
        signal.throwIfAborted();
        await source.add(frameCount / FRAME_RATE, 1 / FRAME_RATE);
        if (byteCount > LIMITS.videoBytes)
          throw new LimitError(
            `the limit is ${LIMITS.videoBytes / 2 ** 20} MB for a video. Choose fewer ticks or a smaller size`,
          );
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer!], { type: format.mimeType });
    },
    cancel: () => output.cancel(),
  };
}
