import type { Locator, Page } from '@playwright/test';

const MAIN_VIEWS = ['Live', 'Edit', 'Code', 'Experiments', 'Audit'];

/** Returns the link to a main view, or the segment of a segmented control, that is called `name`. */
export const getTab = (scope: Page | Locator, name: string) =>
  scope.getByRole(MAIN_VIEWS.includes(name) ? 'link' : 'radio', { name, exact: true });
