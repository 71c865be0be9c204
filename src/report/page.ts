// The only way in to Vega: load it with `await import`.
import type { Campaign } from '../model/campaign.js';
import type { Result } from '../stats/result.js';
import { renderPage } from './shell.js';

export { renderPage };

export interface ReportOptions {
  /** What the result came from. With it the report has characters' stories and live params. */
  campaign?: Campaign;
  /** The scenario's path, for the commands that the report offers. */
  file?: string;
  /** The `name=value` settings that `campaign` was compiled with. */
  set?: string[];
}

/** The report of one run, as one HTML file. The same inputs give the same bytes. */
export async function renderReport(result: Result, options: ReportOptions = {}): Promise<string> {
  return renderPage({ kind: 'Report', title: result.title, about: result.about, body: options.file });
}
