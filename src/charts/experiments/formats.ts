export const FILE_FORMATS = ['svg', 'png', 'csv', 'json', 'html'] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];
/** The formats that are not images. */
export type DataFormat = Exclude<FileFormat, 'svg' | 'png'>;
