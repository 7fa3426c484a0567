// Node resolves and reads each chunk separately, which costs `--help` more than running the code in them does.
import type { Rolldown } from 'vite';

const COMMAND_LINE_ENTRY = /src[\\/]cli[\\/]main\.ts$/;
/** Worker threads load the startup chunk too, and parse no flags. */
const FLAG_MODULES = /src[\\/]cli[\\/]|node_modules/;

/** Puts the constants and the catalog that the command line's entry imports statically in one chunk. */
export function getStartupChunkName(moduleId: string, context: Rolldown.ChunkingContext): string | null {
  if (FLAG_MODULES.test(moduleId)) return null;
  const ancestorIds = new Set([moduleId]);
  for (const id of ancestorIds) {
    if (COMMAND_LINE_ENTRY.test(id)) return 'startup';
    for (const importerId of context.getModuleInfo(id)?.importers ?? []) ancestorIds.add(importerId);
  }
  return null;
}
