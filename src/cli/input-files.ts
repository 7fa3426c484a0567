/** The files that this command has read, in any of its threads. No output may replace one. */
import { statSync, type BigIntStats } from 'node:fs';
import { MessageChannel, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';

/** The ports on which worker threads send their paths. They have no listener, so the messages wait until they are read. */
const threadPorts: MessagePort[] = [];
/** Defined in a worker thread. */
const inputPort = (workerData as { inputPort?: MessagePort } | null)?.inputPort;

const pathsByFileId = new Map<string, string>();

/** Identifies a file, whatever path or link refers to it. */
export const getFileId = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;
export const getStats = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** Returns a port to pass to a new thread as `workerData.inputPort`. */
export function createInputPort(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  threadPorts.push(port1);
  return port2;
}

export function protectInput(path: string): void {
  if (inputPort) return inputPort.postMessage(path);
  const stats = getStats(path);
  if (stats?.isFile()) pathsByFileId.set(getFileId(stats), path);
}

/** Returns the path by which the file with these `stats` was read, if it is an input. */
export function findInput(stats: BigIntStats): string | undefined {
  for (const port of threadPorts)
    for (let received; (received = receiveMessageOnPort(port));) protectInput(received.message);
  return pathsByFileId.get(getFileId(stats));
}
