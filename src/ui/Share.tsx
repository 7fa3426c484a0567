import { Copy } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { formatIframe, formatQuery, getSiteScenePath } from '../scene/publish.ts';
import { writeScene } from '../scene/write.ts';
import type { Scene } from '../scene/schema.ts';
import { createShareLink, getShareParams, type ShareOptions } from '../store/address.ts';
import { replaceSceneCode } from '../store/algorithm.ts';
import { areLanesVisible } from '../store/state.ts';
import { getViewportParams, getScreenParams, type ViewParams } from '../store/view-address.ts';
import { toFileStem } from '../support/file-stem.ts';
import { getErrorMessage, formatCount } from '../support/format.ts';
import { Button } from './controls/Button.tsx';
import { Check } from './controls/Check.tsx';
import './share.css';
import { useCopy, useDownload } from './use-export-items.ts';
import { useLab, useLabStore } from './use-lab.ts';

const LOCAL_HOSTNAME = /(^|\.)localhost$|^(127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
/** The directory in the suggested `export-site` command. */
const SITE_DIRECTORY = 'lab';

interface ShareResult {
  scene: Scene;
  options: ShareOptions;
  /** Null if the scene is too large for a link. */
  link: string | null;
}

/** The content of the Share panel. */
export function Share() {
  const { state, actions } = useLabStore();
  const currentScene = useLab(({ scene }) => scene);
  const screen = useLab((lab) => lab.screen);
  // The Code view shows the user's code even if the scene has none of its own.
  const editorCode = useLab((lab) => (lab.screen === 'code' ? lab.trustedCode : null));
  const hasLanes = useLab(areLanesVisible);
  const pausedTick = useLab(({ playing, frame }) => (playing ? undefined : frame?.tick));
  const view = useLab((lab) =>
    JSON.stringify({ ...getScreenParams(lab), ...(lab.screen === 'lanes' && getViewportParams(lab)) }),
  );
  // While the scene is playing, `tick` keeps its value from when the panel opened or the scene last paused.
  const [tick, setTick] = useState(() => state.getState().frame?.tick ?? 0);
  if (pausedTick !== undefined && pausedTick !== tick) setTick(pausedTick);
  const [includesTick, setIncludesTick] = useState<boolean>();
  const isAtTick = tick > 0 && (includesTick ?? pausedTick !== undefined);
  const [isEmbedded, setEmbedded] = useState(false);
  const [shareResult, setShareResult] = useState<ShareResult>();
  const createLink = useCallback(async (): Promise<ShareResult> => {
    const recordedScene = actions.getRecordedScene();
    const scene =
      editorCode === null || recordedScene.algorithm ? recordedScene : replaceSceneCode(recordedScene, editorCode);
    const options = { tick: isAtTick ? tick : 0, isEmbedded, view: JSON.parse(view) as ViewParams };
    return { scene, options, link: await createShareLink(scene, state.getState(), options, new URL(location.href)) };
  }, [state, actions, editorCode, view, tick, isAtTick, isEmbedded]);
  useEffect(() => {
    let isCurrent = true;
    createLink()
      .then((result) => isCurrent && setShareResult(result))
      .catch((error: unknown) => actions.set({ notice: `No link was made: ${getErrorMessage(error)}.` }));
    return () => {
      isCurrent = false;
    };
  }, [createLink, actions, currentScene]);

  if (!shareResult) return <p className="faint">Making a link…</p>;
  const { scene, link } = shareResult;
  const canEmbed = screen === 'lanes';
  const tickCheck = tick > 0 && (hasLanes || isAtTick) && (
    <Check
      label={`Open paused at tick ${formatCount(tick)}`}
      help="Otherwise it plays from the start."
      checked={isAtTick}
      onChange={setIncludesTick}
    />
  );
  if (link === null) {
    return (
      <div className="share">
        <SiteSteps {...shareResult} canEmbed={canEmbed} />
        {tickCheck}
      </div>
    );
  }
  // Keys and drags change the link without a render, so Copy makes it again.
  const refreshLink = async (): Promise<string> => (await createLink()).link ?? link;
  return (
    <div className="share">
      <p className="faint">
        The link {new URL(link).searchParams.has('file') ? 'names the file that holds' : 'itself holds'} the scene, its
        viewports,{scene.algorithm && ' the code,'} what you played and this view
        {(screen === 'experiments' || screen === 'audit') && ', but no results: Export gives those'}
        {screen === 'game' && ', but not your game: Export gives its report'}. Nothing is uploaded.
      </p>
      {LOCAL_HOSTNAME.test(location.hostname) && (
        <p>
          This address works only on your computer, so for readers, put the lab on a web host with{' '}
          <code>collision-lab export-site</code>.
        </p>
      )}
      <div>
        {tickCheck}
        {canEmbed && (
          <Check
            label="Without the side panels"
            help="For a site that embeds a link itself. The iframe is always without them."
            checked={isEmbedded}
            onChange={setEmbedded}
          />
        )}
      </div>
      <CopyField label="Link" text={link} refreshText={refreshLink} />
      {canEmbed && (
        <CopyField
          label="Iframe"
          text={formatLinkIframe(link, scene)}
          refreshText={async () => formatLinkIframe(await refreshLink(), scene)}
        />
      )}
    </div>
  );
}

function formatLinkIframe(link: string, scene: Scene): string {
  const url = new URL(link);
  url.search = formatQuery({ ...Object.fromEntries(url.searchParams), embed: '1' });
  return formatIframe(url.href, scene);
}

/** How to publish a scene that is too large for a link. */
function SiteSteps({ scene, options, canEmbed }: ShareResult & { canEmbed: boolean }) {
  const { actions } = useLabStore();
  const download = useDownload();
  const stem = toFileStem(scene.title);
  const formatAddress = (isEmbedded: boolean): string =>
    `${SITE_DIRECTORY}/?${formatQuery({ file: getSiteScenePath(stem), ...getShareParams({ ...options, isEmbedded }) })}`;
  const createFile = async () => new Blob([writeScene({ ...scene, recording: actions.getRecordedScene().recording })]);
  return (
    <>
      <p>This scene is too large for a link. Save it, and pass the file on or publish it on your own site.</p>
      <Button label="Save the file" primary onClick={() => download(stem, '.json', createFile)} />
      <CopyField label="Command" text={`collision-lab export-site ${SITE_DIRECTORY} ${stem}.json`} />
      <p className="faint">
        Run that where you saved the file, and upload the directory <code>{SITE_DIRECTORY}</code> beside your page.
      </p>
      <CopyField label="Address" text={formatAddress(false)} />
      {canEmbed && <CopyField label="Iframe" text={formatIframe(formatAddress(true), scene)} />}
    </>
  );
}

interface CopyFieldProps {
  label: string;
  text: string;
  /** Gives the text to copy, if `text` may be outdated. */
  refreshText?(): Promise<string>;
}

function CopyField({ label, text, refreshText }: CopyFieldProps) {
  const copy = useCopy();
  const noun = label.toLowerCase();
  const createBlob = async () => new Blob([(await refreshText?.()) ?? text]);
  return (
    <div className="share-field">
      <div className="row">
        {label}
        <Button label={`Copy the ${noun}`} icon={Copy} onClick={() => copy(`The ${noun}`, 'text/plain', createBlob)} />
      </div>
      <textarea readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
    </div>
  );
}
