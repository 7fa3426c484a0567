import { isMentionedInLesson, formatLessonText } from '../scene/lesson.ts';
import { areLanesVisible, type LabState } from '../store/state.ts';
import { Segments } from './controls/Segments.tsx';
import { Course } from './gallery/Course.tsx';
import { Welcome } from './gallery/Welcome.tsx';
import { Pad } from './Pad.tsx';
import { Prediction } from './Prediction.tsx';
import { useActions, useLab } from './use-lab.ts';

const AUDIT_SCREENS = { audit: 'This scene', game: 'Your game' };
const AUDIT_LABEL = 'Audit this level';

/** True for a user's level whose first body is a hero, as after an import, and for a lesson that mentions the audit. */
function shouldOfferAudit({ screen, preset, replayed, scene }: LabState): boolean {
  const { bodies, marks } = scene;
  if (screen !== 'lanes' || replayed || marks || !bodies[0]?.control) return false;
  return !preset || isMentionedInLesson(scene, AUDIT_LABEL);
}

/** The first screen shows the welcome in place of its scene's lesson. */
function getVisibleLesson({ screen, scene, isWelcomeShown }: LabState) {
  if (isWelcomeShown) return undefined;
  return screen === 'lanes' || (scene.marks && screen !== 'game') ? scene.lesson : undefined;
}

export function Lesson() {
  const { set } = useActions();
  const screen = useLab((state) => state.screen);
  const isWelcome = useLab((state) => state.isWelcomeShown && areLanesVisible(state));
  const lesson = useLab(getVisibleLesson);
  const lessonText = useLab((state) => formatLessonText(state.scene));
  const isAuditOffered = useLab(shouldOfferAudit);
  return (
    <section className="lesson stack" aria-label="Lesson">
      {(screen === 'audit' || screen === 'game') && (
        <Segments
          label="What to audit"
          value={screen}
          choices={AUDIT_SCREENS}
          onChange={(next) => set({ screen: next })}
        />
      )}
      {isWelcome && <Welcome />}
      {screen !== 'game' && <Course />}
      {lesson && lessonText && <p>{lessonText}</p>}
      {lesson?.try && lesson.answer && <Prediction key={lesson.try} question={lesson.try} answer={lesson.answer} />}
      {lesson?.try && !lesson.answer && (
        <p className="faint">
          <strong>Try:</strong> {lesson.try}
        </p>
      )}
      {isAuditOffered && (
        <button className="button primary" onClick={() => set({ screen: 'audit', isAuditRequested: true })}>
          {AUDIT_LABEL}
        </button>
      )}
      <Pad />
    </section>
  );
}
