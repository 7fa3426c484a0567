import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { formatCount, getErrorMessage } from '../../support/format.ts';
import { Button } from '../controls/Button.tsx';
import { discardRepeatedClick } from '../controls/repeated-click.ts';
import { RunButton } from '../controls/RunButton.tsx';
import { downloadBlob } from '../download.ts';
import { encodeAnimation, type Animation, type AnimationFormat } from './encode-animation.ts';

interface AnimationActionsProps {
  /** The file name, without an extension. */
  name: string;
  /** Without it the buttons are disabled. */
  animation: Animation | undefined;
  /** Shown while nothing is being encoded. */
  summary: string;
}

interface Encoding {
  controller: AbortController;
  frameCount: number;
  totalFrameCount: number;
}

const BYTE_FORMAT = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

/** Encodes and saves the animation, with progress and Cancel. Closing the dialog cancels it too. */
export function AnimationActions({ name, animation, summary }: AnimationActionsProps) {
  const [encoding, setEncoding] = useState<Encoding>();
  const [outcome, setOutcome] = useState<{ text: string; isError?: boolean }>();
  // A change of options dismisses the outcome of the previous export.
  const [previousAnimation, setPreviousAnimation] = useState(animation);
  if (animation !== previousAnimation) {
    setPreviousAnimation(animation);
    setOutcome(undefined);
  }
  const runningController = encoding?.controller;
  useEffect(() => () => runningController?.abort(), [runningController]);

  async function saveFile(saved: Animation, format: AnimationFormat): Promise<void> {
    const controller = new AbortController();
    const reportProgress = (frameCount: number): void =>
      setEncoding({ controller, frameCount, totalFrameCount: saved.frames.length });
    reportProgress(0);
    try {
      const { blob, extension } = await encodeAnimation(saved, format, controller.signal, reportProgress);
      downloadBlob(blob, name, extension);
      const text = `Saved as ${extension.slice(1).toUpperCase()}, ${BYTE_FORMAT.format(blob.size / 2 ** 20)} MB.`;
      setOutcome({ text });
    } catch (error) {
      const isError = !controller.signal.aborted;
      const text = isError ? `Nothing was saved: ${getErrorMessage(error)}.` : 'Cancelled. Nothing was saved.';
      setOutcome({ text, isError });
    }
    setEncoding(undefined);
  }

  // The last button stays mounted as Cancel, so that it keeps the focus.
  return (
    <>
      {encoding ? (
        <div className="export-progress row grow">
          <progress aria-label="Export" value={encoding.frameCount} max={encoding.totalFrameCount} />
          <span className="faint">
            Frame {formatCount(encoding.frameCount)} of {formatCount(encoding.totalFrameCount)}
          </span>
        </div>
      ) : (
        <output className={outcome?.isError ? 'warning' : 'faint'}>{outcome?.text ?? summary}</output>
      )}
      {!encoding && (
        <Button
          label="Download video"
          icon={Download}
          disabled={!animation}
          onClickCapture={discardRepeatedClick}
          onClick={() => saveFile(animation!, 'video')}
        />
      )}
      <RunButton
        label="Download GIF"
        icon={Download}
        isRunning={encoding !== undefined}
        disabled={!animation}
        onRun={() => saveFile(animation!, 'gif')}
        onCancel={() => runningController?.abort()}
      />
    </>
  );
}
