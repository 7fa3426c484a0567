import { Download, History, Save, Share2 } from 'lucide-react';
import { useCallback, useState, type ComponentType } from 'react';
import { writeScene } from '../scene/write.ts';
import { areLanesVisible } from '../store/state.ts';
import { Menu } from './controls/Menu.tsx';
import { Panel } from './controls/Panel.tsx';
import { createLazyComponent } from './lazy-component.tsx';
import { OpenButton } from './open/OpenButton.tsx';
import { useDataExportItems, useDownload } from './use-export-items.ts';
import { useLab, useLabStore } from './use-lab.ts';

const YourScenes = createLazyComponent('Your scenes', async () => (await import('./YourScenes.tsx')).YourScenes);
const Share = createLazyComponent('Sharing', async () => (await import('./Share.tsx')).Share);

type ExportDialog = ComponentType<{ onClose(): void }>;

const createLazyDialog = (load: () => Promise<ExportDialog>) => createLazyComponent('The export dialog', load);
/** By the label of the menu item that opens each. */
const EXPORT_DIALOGS = {
  'Chart…': createLazyDialog(async () => (await import('./export/ComparisonChartDialog.tsx')).ComparisonChartDialog),
  'Viewports…': createLazyDialog(async () => (await import('./export/ViewportsDialog.tsx')).ViewportsDialog),
  'Animation…': createLazyDialog(async () => (await import('./export/AnimationDialog.tsx')).AnimationDialog),
};

export function FileButtons() {
  const { state, actions } = useLabStore();
  const title = useLab(({ scene }) => scene.title);
  const isLive = useLab(areLanesVisible);
  const download = useDownload();

  const saveScene = (hasRecording: boolean): void =>
    download(title, '.json', async () => {
      const scene = hasRecording ? actions.getRecordedScene() : { ...state.getState().scene, recording: undefined };
      return new Blob([writeScene(scene)], { type: 'application/json' });
    });

  return (
    <>
      <Panel label="Your scenes" icon={History}>
        <YourScenes />
      </Panel>
      <OpenButton />
      <Menu
        label="Save"
        icon={Save}
        items={[
          { label: 'Scene', onSelect: () => saveScene(false) },
          { label: 'Scene with its recording', onSelect: () => saveScene(true) },
        ]}
      />
      <Panel label="Share" icon={Share2} text="Share" compact>
        <Share />
      </Panel>
      {isLive && <ExportMenu title={title} />}
    </>
  );
}

function ExportMenu({ title }: { title: string }) {
  const { state, actions } = useLabStore();
  const hasMetrics = useLab(({ metrics }) => metrics !== null);
  const items = useDataExportItems(`${title} comparison`, async (format) => {
    const { aim } = state.getState();
    const [{ scene, metrics }, { renderComparisonFile }] = await Promise.all([
      actions.getComparison(),
      import('./export.ts'),
    ]);
    return renderComparisonFile(format, { scene, metrics, pointer: aim });
  });
  const [openDialog, setOpenDialog] = useState<{ Dialog: ExportDialog }>();
  const closeDialog = useCallback(() => setOpenDialog(undefined), []);
  const dialogItems = Object.entries(EXPORT_DIALOGS).map(([label, Dialog]) => ({
    label,
    onSelect: () => setOpenDialog({ Dialog }),
  }));
  return (
    <>
      <Menu label="Export" icon={Download} disabled={!hasMetrics} items={[...dialogItems, ...items]} />
      {openDialog && <openDialog.Dialog onClose={closeDialog} />}
    </>
  );
}
