import type { ExerciseId } from '../../user-code/exercises/ids.ts';

export { EXERCISE_IDS, type ExerciseId } from '../../user-code/exercises/ids.ts';

export const EXERCISE_TITLES: Readonly<Record<string, string>> = {
  'box-test': 'Write the AABB test',
  'shortest-push': 'Write the minimum translation vector',
  'axis-separated': 'Move one axis at a time',
  'slab-sweep': 'Write the swept AABB test',
  grid: 'Write a grid',
} satisfies Record<ExerciseId, string>;
