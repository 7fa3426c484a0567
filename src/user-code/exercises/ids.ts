export const EXERCISE_IDS = ['box-test', 'shortest-push', 'axis-separated', 'slab-sweep', 'grid'] as const;

export type ExerciseId = (typeof EXERCISE_IDS)[number];
