export const DEFAULT_BUDGET_MS = 2000;
export const DEFAULT_FRAME_BUDGET_MS = 2;
