import Papa from 'papaparse';

export const parseCsvRecords = (text: string): Record<string, string>[] =>
  Papa.parse<Record<string, string>>(text, { header: true, delimiter: ',', skipEmptyLines: true }).data;
