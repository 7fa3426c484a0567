import { countBodies } from '../scene/sources.ts';
import { InputError } from '../support/input-error.ts';
import { writeScene } from '../scene/write.ts';
import { pluralizeNoun } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import { convertSource, type ConvertFlags } from './convert.ts';
import { withSourceContext, openSource } from './load-scene.ts';
import { printError, printJson, printTable } from './output.ts';
import { checkWritable, writeOutputFile } from './write-file.ts';

export interface ImportFlags extends ConvertFlags {
  out?: string;
  json?: boolean;
}

export async function importFile(path: string, flags: ImportFlags): Promise<void> {
  const source = await withSourceContext(path, () => openSource(path));
  if (flags.out !== undefined) checkWritable(flags.out);
  const { scene, summary, table, notes, solidTileCount } = await withSourceContext(path, async () =>
    convertSource(source, flags),
  );
  const bodies = countBodies(scene);
  if (flags.out) {
    const text = writeScene(scene);
    if (text.length > LIMITS.fileBytes)
      throw new InputError(
        `${flags.out}: the scene would be over ${LIMITS.fileBytes / 1024 / 1024} MB, the limit for a file`,
      );
    writeOutputFile(flags.out, text);
  }
  notes.forEach(printError);
  if (flags.json) return printJson({ ...summary, bodies });
  printTable(table);
  console.log(`\n${pluralizeNoun(bodies, 'body', 'bodies')}, ${pluralizeNoun(solidTileCount, 'solid tile')}`);
}
