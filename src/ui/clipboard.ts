/** Copies a pending Blob. Safari allows `clipboard.write` only synchronously in the click handler. */
export async function copyBlob(type: 'text/plain' | 'image/png', createBlob: () => Promise<Blob>): Promise<void> {
  if (!navigator.clipboard) throw new Error('a page that is not secure has no clipboard');
  await navigator.clipboard.write([
    new ClipboardItem({ [type]: createBlob().then((blob) => new Blob([blob], { type })) }),
  ]);
}
