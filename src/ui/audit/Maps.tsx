import { Maximize2, Minimize2, Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type CSSProperties } from 'react';
import { computeMapBounds } from '../../audit/report/framing.ts';
import { createLayerMark, getLegendEntries } from '../../audit/report/layers.ts';
import { LevelPicture, type LevelPaths } from '../../audit/report/level-paths.ts';
import { createLanePaths, createMapMarks } from '../../audit/report/map.ts';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import { toWorld, type View } from '../../drawing/view.ts';
import { isComparisonLane, type LaneAudit } from '../../audit/result.ts';
import { listAllGoals } from '../../audit/scene/goals.ts';
import { formatLaneHeadline } from '../../audit/report/format-findings.ts';
import { getLaneLabels, toMotionLanes } from '../../scene/lanes.ts';
import type { Scene } from '../../scene/schema.ts';
import { isBusy } from '../../store/audit.ts';
import { computeViewportLayout } from '../../drawing/viewport/layout.ts';
import { createCamera, computeScale, zoomAboutPoint, type Camera } from '../../drawing/camera.ts';
import { pluralizeNoun } from '../../support/format.ts';
import { Term } from '../controls/Hint.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { Marks } from '../controls/Marks.tsx';
import { ZOOM_STEP } from '../camera-input.ts';
import { computeGridTracks } from '../grid-tracks.ts';
import { useSingleColumn } from '../use-single-column.ts';
import { useSize } from '../use-size.ts';
import { attachMapGestures, type MapControls } from './map-gestures.ts';
import { useAudit, useAuditActions } from './use-audit.ts';

/** At a higher zoom, a body's outline is too large for SVG renderers. */
const MAX_ZOOM = 2000;
/** In px: the height of a map's header and footer. */
const MAP_CHROME_HEIGHT = 56;
/** In px, as in the style sheets: the gap between maps, and a map's left and right borders together. */
const MAP_GAP = 8;
const MAP_BORDERS_WIDTH = 2;

/** One map per lane of the result, or of the audited scene if there is no result yet. */
export function Maps() {
  const result = useAudit((state) => state.result);
  const request = useAudit((state) => state.request);
  const scene = result?.scene ?? request?.played;
  const options = (result ?? request)?.options;
  const goals = useMemo(() => scene && options && listAllGoals(scene, options), [scene, options]);
  return scene && goals ? <MapGrid scene={scene} goals={goals} lanes={result?.lanes} /> : null;
}

function MapGrid({ scene, goals, lanes }: { scene: Scene; goals: readonly string[]; lanes?: LaneAudit[] }) {
  const { set } = useAuditActions();
  const [ref, size] = useSize();
  const [requestedId, setRequestedId] = useState<number | null>(null);
  const isStale = useAudit((state) => state.changes.length > 0);
  const picture = useMemo(() => new LevelPicture(scene, goals), [scene, goals]);
  const defaultCamera = useMemo(() => createCamera(computeMapBounds(picture, lanes ?? [])), [picture, lanes]);
  const camera = useAudit((state) => state.camera) ?? defaultCamera;
  const labels = getLaneLabels(toMotionLanes(scene.lanes));
  const colors = toMotionLanes(scene.lanes).map((lane, _, motionLanes) => getLaneColor(lane, motionLanes));
  const maximizedId = scene.lanes.some(({ id }) => id === requestedId) ? requestedId : null;
  const [minX, minY, maxX, maxY] = camera.home;
  const aspectRatio = (maxX - minX) / (maxY - minY);
  const viewportCount = maximizedId === null ? labels.length : 1;
  const { rowLengths, columnCount, fitSize } = computeViewportLayout({
    ...size,
    viewportCount,
    chromeHeight: MAP_CHROME_HEIGHT,
    aspectRatio,
    gap: MAP_GAP,
  });
  const { trackCount, spans } = computeGridTracks(rowLengths);
  const isSingleColumn = useSingleColumn();
  const hasUnequalRows = !isSingleColumn && rowLengths.at(-1) !== columnCount;
  const maxFitWidth = hasUnequalRows ? Math.ceil(fitSize.width - MAP_BORDERS_WIDTH) : Infinity;
  const style = {
    '--tracks': trackCount,
    '--aspect': Math.max(1, Math.min(2.5, aspectRatio)),
  } as CSSProperties;
  const hasComparison = scene.lanes.some((lane) => isComparisonLane(lane, scene.lanes));
  const createZoomHandler = (factor: number) => () => set({ camera: zoomCamera(camera, factor) });
  return (
    <>
      <div className="audit-maps" ref={ref} style={style} data-stale={isStale}>
        {scene.lanes.map(
          ({ id }, laneIndex) =>
            (maximizedId ?? id) === id && (
              <section
                key={id}
                className="lane"
                aria-label={labels[laneIndex]}
                style={{ '--span': spans[laneIndex] } as CSSProperties}
              >
                <header className="lane-head row" style={{ '--lane': colors[laneIndex] } as CSSProperties}>
                  <span className="swatch" />
                  <strong className="wrapping">{labels[laneIndex]}</strong>
                  <Headline lane={lanes?.[laneIndex]} />
                  {labels.length > 1 && (
                    <IconButton
                      label={maximizedId === null ? 'Show only this map' : 'Show every map'}
                      icon={maximizedId === null ? Maximize2 : Minimize2}
                      onClick={() => setRequestedId(maximizedId === null ? id : null)}
                    />
                  )}
                </header>
                <LaneMap
                  picture={picture}
                  camera={camera}
                  maxFitWidth={maxFitWidth}
                  label={labels[laneIndex]}
                  laneIndex={laneIndex}
                  lane={lanes?.[laneIndex]}
                />
              </section>
            ),
        )}
      </div>
      <div className="audit-legend row">
        <ul className="wrap grow" aria-label="Legend">
          {getLegendEntries({ hasGoals: goals.length > 0, hasComparison }).map(({ name, label, help, sample }) => (
            <li key={name} className="group">
              <svg width="14" height="14" aria-hidden>
                <Marks marks={[createLayerMark(name, sample)]} />
              </svg>
              <Term help={help}>{label}</Term>
            </li>
          ))}
          <li className="faint">“Not reached” is evidence, not proof.</li>
        </ul>
        <IconButton label="Zoom out" icon={ZoomOut} onClick={createZoomHandler(1 / ZOOM_STEP)} />
        <IconButton label="Zoom in" icon={ZoomIn} onClick={createZoomHandler(ZOOM_STEP)} />
        <IconButton label="Reset the view" icon={Scan} onClick={() => set({ camera: null })} />
      </div>
    </>
  );
}

function Headline({ lane }: { lane?: LaneAudit }) {
  const result = useAudit((state) => state.result);
  const tone = lane?.status === 'failed' || lane?.findings.some(({ isFault }) => isFault) ? 'fault' : undefined;
  if (!lane || !result) return <span className="grow" />;
  return (
    <>
      <span className="faint wrapping grow" data-tone={tone}>
        {isBusy(lane) && lane.steps === 0 ? 'Waiting' : formatLaneHeadline(lane, result)}
      </span>
      {lane.steps > 0 && <span className="faint steps">{pluralizeNoun(lane.steps, 'step')}</span>}
    </>
  );
}

const zoomCamera = (camera: Camera, factor: number, ...anchor: [x?: number, y?: number]): Camera =>
  zoomAboutPoint(camera, Math.min(factor, MAX_ZOOM / camera.zoom), ...anchor);

/** Maps of equal size have the same view, so they share one set of level paths. */
const levelPathCache = new WeakMap<LevelPicture, { key: string; paths: LevelPaths }>();

function getLevelPaths(picture: LevelPicture, view: View): LevelPaths {
  const key = JSON.stringify(view);
  if (levelPathCache.get(picture)?.key !== key) levelPathCache.set(picture, { key, paths: picture.createPaths(view) });
  return levelPathCache.get(picture)!.paths;
}

interface LaneMapProps {
  picture: LevelPicture;
  camera: Camera;
  /** In px: the level is fitted to at most this width, so that a wider map has the same scale as the others. */
  maxFitWidth: number;
  label: string;
  /** The index in the result's lanes. */
  laneIndex: number;
  lane?: LaneAudit;
}

function LaneMap({ picture, camera, maxFitWidth, label, laneIndex, lane }: LaneMapProps) {
  const { set, openFinding } = useAuditActions();
  const [ref, size] = useSize();
  const highlightedIndex = useAudit((state) =>
    state.highlighted?.lane === laneIndex ? state.highlighted.index : undefined,
  );
  const width = Math.ceil(size.width);
  const height = Math.ceil(size.height);
  const { x, y } = camera;
  const scale = computeScale(camera, Math.min(width, maxFitWidth), height);
  const view = useMemo(() => ({ x, y, scale, width, height }), [x, y, scale, width, height]);
  const paths = useMemo(
    () => view.scale > 0 && { ...getLevelPaths(picture, view), ...(lane && createLanePaths(lane, view)) },
    [picture, view, lane],
  );
  const marks = useMemo(
    () => paths && createMapMarks({ view, paths, findings: lane?.findings ?? [], highlightedIndex }),
    [view, paths, lane, highlightedIndex],
  );

  const getControls = useEffectEvent((): MapControls => ({
    pan: (dx, dy) => set({ camera: { ...camera, x: x + dx / scale, y: y + dy / scale } }),
    zoom: (factor, anchor) => set({ camera: zoomCamera(camera, factor, ...(anchor ? toWorld(view, anchor) : [x, y])) }),
    reset: () => set({ camera: null }),
    hoverFinding(index) {
      if (index !== highlightedIndex) set({ highlighted: index === undefined ? null : { lane: laneIndex, index } });
    },
    selectFinding: (index) => void (lane && !isBusy(lane) && openFinding({ lane: laneIndex, index })),
  }));
  useEffect(() => attachMapGestures(ref.current!, () => getControls()), [ref]);
  const name = `Map of ${label}. Arrow keys pan, and plus and minus zoom.`;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex, jsx-a11y/prefer-tag-over-role -- It is panned by key.
    <div className="audit-map" ref={ref} role="img" aria-label={name} tabIndex={0}>
      {marks && (
        <svg width={width} height={height} aria-hidden>
          <Marks marks={marks} />
        </svg>
      )}
    </div>
  );
}
