import { WorkCounters } from '../../kit/broadphase/strategy.ts';
import type { JobType } from '../../scene/jobs.ts';
import type { Scene } from '../../scene/schema.ts';
import { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import type { Clock } from '../../measure/clock.ts';
import { createCullingJob } from './culling.ts';
import { NO_RESULT, type Job, type JobSearchOptions, type JobInput } from './job.ts';
import { createNeighboursJob } from './neighbours.ts';
import { createRaysJob } from './rays.ts';
import { createSuppressionJob } from './suppression.ts';
import { sortIndices } from '../../support/sort-indices.ts';

const JOB_FACTORIES: Record<JobType, (options: OptionValues) => Job> = {
  rays: createRaysJob,
  culling: createCullingJob,
  nms: createSuppressionJob,
  neighbours: createNeighboursJob,
};

export function createJob(spec: Scene['job']): Job | undefined {
  return spec && JOB_FACTORIES[spec.type](spec);
}

/** One execution of a job, by a lane or by brute force as the reference. */
export class JobExecution {
  readonly work = new WorkCounters();
  ms = 0;
  private readonly list = new IndexList();

  get result(): Uint32Array {
    return this.list.items.subarray(0, this.list.length);
  }

  /** The number of bodies in `result`. */
  get resultCount(): number {
    return this.result.reduce((count, body) => (body === NO_RESULT ? count : count + 1), 0);
  }

  execute(job: Job, input: JobInput, searchOptions: JobSearchOptions, clock: Clock): void {
    this.clear();
    const startMs = clock.now();
    job.run(input, searchOptions, this.list, this.work);
    this.ms = clock.now() - startMs;
    if (job.isUnordered) sortIndices(this.list);
  }

  clear(): void {
    this.work.reset();
    this.list.length = 0;
    this.ms = 0;
  }

  equals({ result: expected }: JobExecution): boolean {
    const { result } = this;
    return result.length === expected.length && result.every((body, position) => body === expected[position]);
  }

  /** Returns the fraction of the bodies in `reference` that the same query found here. */
  computeRecall(reference: JobExecution, perQuery: number): number {
    const { result } = this;
    const isFound = (body: number, position: number): boolean => {
      const queryStart = position - (position % perQuery);
      return body !== NO_RESULT && result.subarray(queryStart, queryStart + perQuery).includes(body);
    };
    return reference.resultCount === 0 ? 1 : reference.result.filter(isFound).length / reference.resultCount;
  }
}
