// A study sends a thread the same few models for hundreds of chunks, and a model's text takes as long to copy as a small
// chunk does to run. So each end keeps the same list of the last ones, and one that is sent again goes as its place there.
import type { Chunk } from './chunk.js';
import type { TaskRequest } from './tasks.js';

/** As many as a study of a few cohorts goes round. */
const KEPT = 6;

type Side = Omit<Chunk['sides'][number], 'model'> & { model: string | number };

/** A request as it crosses to a thread. */
export type SentRequest = TaskRequest | { task: 'sample'; input: Omit<Chunk, 'sides'> & { sides: Side[] } };

export class RecentModels {
  /** The last that was used comes first. */
  private texts: string[] = [];

  shorten(request: TaskRequest): SentRequest {
    return this.mapModels(request, (text) => {
      const place = this.texts.indexOf(text as string);
      this.use(text as string);
      return place < 0 ? text : place;
    });
  }

  restore(request: SentRequest): TaskRequest {
    return this.mapModels(request, (sent) =>
      this.use(typeof sent === 'number' ? this.texts[sent] : sent),
    ) as TaskRequest;
  }

  private use(text: string): string {
    this.texts = [text, ...this.texts.filter((other) => other !== text)].slice(0, KEPT);
    return text;
  }

  private mapModels(request: SentRequest, change: (model: Side['model']) => Side['model']): SentRequest {
    if (request.task !== 'sample') return request;
    const chunk = request.input as Chunk;
    const sides = chunk.sides.map((side) => ({ ...side, model: change(side.model) }));
    return { task: 'sample', input: { ...chunk, sides } };
  }
}
