import { ArrowLeft } from 'lucide-react';
import { useActions, useLab } from '../use-lab.ts';
import './code.css';

/** While a counterexample is open, a button that returns to the parent scene. */
export function ParentSceneLink() {
  const { returnToParent } = useActions();
  const title = useLab(({ parent, replayed }) => (replayed ? undefined : parent?.title));
  if (title === undefined) return null;
  return (
    <div className="way-back row wrap">
      <span className="faint">A counterexample is open.</span>
      <button className="button" onClick={returnToParent}>
        <ArrowLeft aria-hidden />
        <span className="wrapping">Back to {title}</span>
      </button>
    </div>
  );
}
