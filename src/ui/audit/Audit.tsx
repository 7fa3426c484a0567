import { Download, History } from 'lucide-react';
import { useEffect } from 'react';
import type { FileFormat } from '../../charts/experiments/formats.ts';
import { findHeroIndex } from '../../audit/scene/hero.ts';
import type { AuditResult } from '../../audit/result.ts';
import { findCodeProblem } from '../../store/audit-settings.ts';
import { formatList } from '../../support/format.ts';
import { serializeAudit } from '../../audit/report/files.ts';
import { Button } from '../controls/Button.tsx';
import { RunButton } from '../controls/RunButton.tsx';
import { Menu } from '../controls/Menu.tsx';
import { createFileBlob, toXml } from '../files.ts';
import { useExportItems } from '../use-export-items.ts';
import { useActions, useLab } from '../use-lab.ts';
import { useSingleColumn } from '../use-single-column.ts';
import { Maps } from './Maps.tsx';
import { NoHero } from './NoHero.tsx';
import { Setup } from './Setup.tsx';
import { useAudit, useAuditActions } from './use-audit.ts';
import { Verdict } from './Verdict.tsx';
import './audit.css';

const CODE_PROBLEM_MESSAGES = {
  consent: {
    text: 'The audit would run code that came with this scene. Read it, and allow it, first.',
    action: 'Read the code',
  },
  missing: {
    text: 'You have no movement function yet. Write or paste one under Code, and press Audit it.',
    action: 'Open Code',
  },
};

export default function Audit() {
  const { set } = useActions();
  const { run } = useAuditActions();
  const hasHero = useLab((state) => findHeroIndex(state.scene) >= 0);
  const isRequested = useLab((state) => state.isAuditRequested);
  const needsRun = useAudit(({ result, changes, running }) => changes.length > 0 || !(result?.isComplete || running));
  useEffect(() => {
    if (!isRequested) return;
    set({ isAuditRequested: false });
    if (needsRun) void run();
  }, [isRequested, needsRun, run, set]);
  return (
    <section className="audit view" aria-label="Audit">
      {hasHero ? <AuditContent /> : <NoHero />}
    </section>
  );
}

function AuditContent() {
  const { set, setAuditSettings } = useActions();
  const { run, cancel } = useAuditActions();
  const request = useAudit((state) => state.request);
  const problem = useAudit((state) => state.problem);
  const result = useAudit((state) => state.result);
  const running = useAudit((state) => state.running);
  const changes = useAudit((state) => state.changes);
  const codeProblem = useLab(findCodeProblem);
  const isSingleColumn = useSingleColumn();
  return (
    <>
      <div className="audit-head row wrap head">
        <RunButton
          isRunning={running !== null}
          disabled={!request || codeProblem !== undefined}
          onRun={() => void run()}
          onCancel={cancel}
        />
        <Setup />
        {running && <progress aria-label="Audit" value={running.share} />}
        {result && <ExportMenu result={result} disabled={running !== null} />}
      </div>
      {changes.length > 0 && !problem && !codeProblem && (
        <output className="notice row">
          <History aria-hidden />
          Out of date: {formatList(changes)} changed after this audit. Run it again.
        </output>
      )}
      {problem && (
        <div className="notice row wrap" role="alert">
          <p className="grow">It cannot be audited like this: {problem}.</p>
          <Button label="Reset the settings" onClick={() => setAuditSettings({})} />
        </div>
      )}
      {codeProblem && (
        <div className="notice row wrap" role="alert">
          <p className="grow">{CODE_PROBLEM_MESSAGES[codeProblem].text}</p>
          <Button label={CODE_PROBLEM_MESSAGES[codeProblem].action} onClick={() => set({ screen: 'code' })} />
        </div>
      )}
      {/* In one column, the sidebar follows every map. */}
      {isSingleColumn && <Verdict />}
      <Maps />
    </>
  );
}

function ExportMenu({ result, disabled }: { result: AuditResult; disabled: boolean }) {
  const renderFile = (format: FileFormat): Promise<Blob> =>
    createFileBlob(format, serializeAudit(format, { result }, document, toXml));
  const items = useExportItems(`${result.scene.title} audit`, renderFile);
  return <Menu label="Export" icon={Download} items={items} disabled={disabled} />;
}
