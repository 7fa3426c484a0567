import { formatAuditVerdict } from '../../audit/report/format-method.ts';
import { useAudit } from './use-audit.ts';

/** The audit's conclusion. It is mounted while empty, so that a screen reader announces its text. */
export function Verdict() {
  const result = useAudit((state) => (state.running ? null : state.result));
  return <output className="audit-verdict">{result && formatAuditVerdict(result)}</output>;
}
