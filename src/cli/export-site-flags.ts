/** The definition of the `export-site` command. Its implementation is imported only when it runs. */
import { InvalidArgumentError, type Command } from 'commander';
import { addLevelFlags } from './level-flags.ts';
import type { ExportSiteFlags } from './export-site.ts';

function parseBaseUrl(text: string): string {
  const url = URL.parse(text, 'https://relative.invalid/');
  if (!url?.protocol.startsWith('http') || /^$|[?#\s]/.test(text))
    throw new InvalidArgumentError('Expected a URL with no query, such as https://example.com/lab/ or /lab/.');
  return text.endsWith('/') ? text : `${text}/`;
}

export function defineExportSite(command: Command): void {
  addLevelFlags(command)
    .description('write the lab and some scenes to a directory, for a static host')
    .argument('<directory>', 'where to write the site; it is created if needed')
    .argument('[scenes...]', "presets' names, or paths of any files that the lab can open")
    .option(
      '--base-url <url>',
      "the site's URL, for the printed addresses (default: the directory's name)",
      parseBaseUrl,
    )
    .action(async (directory: string, sources: string[], flags: ExportSiteFlags) =>
      (await import('./export-site.ts')).exportSite(directory, sources, flags),
    );
}
