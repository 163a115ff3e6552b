/** The entry of the utility process, where all of the app's work with files and databases is done. */
import type { MessagePortMain } from 'electron';
import { KEPT_CALLS, type KeptAnswers } from '../../core/contract/electron.ts';
import { unwrap } from '../../core/contract/reply.ts';
import { rpcOver, type Remote } from '../../core/contract/rpc.ts';
import { Clients } from '../service/clients.ts';
import type { Desktop, Launch } from '../service/host.ts';
import { createService } from '../service/service.ts';
import { settingsOf } from '../store/settings.ts';
import { refreshUnpacked } from '../system/unpacked.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { keepFirstScreen, type Looks } from './first-screen.ts';
import type { WindowState } from './window.ts';

function looksOf({ store }: Workspace): Looks {
  return { theme: settingsOf(store).theme, window: store.get('window') as WindowState };
}

/** Asks a new service, as the next start would. */
async function keepForNextStart(): Promise<void> {
  const next = createService(launch, () => {}, desktop);
  const ask = async (name: string): Promise<[string, unknown]> => [name, unwrap(await next.dispatch(name, {}))];
  const answers = Object.fromEntries(await Promise.all(KEPT_CALLS.map(ask))) as KeptAnswers;
  const screen = { looks: looksOf(next.workspace), resumes: Boolean(next.workspace.store.get('place')), answers };
  await next.workspace.close();
  keepFirstScreen(launch.roots, screen);
}

/** What the main process may ask. */
const served = {
  looks: (): Looks => looksOf(workspace),
  refreshUnpacked,
  keepWindow: (state: WindowState): void => workspace.store.set('window', state),
  grant: (file: string): string => workspace.handles.grantFile(file),
  show(file: string): void {
    const session = workspace.handles.grantFile(file);
    if (clients.count > 0) workspace.emit('openRequested', { session });
    else workspace.unopened = session;
  },
  close: (): Promise<void> => workspace.close().then(keepForNextStart),
};
export type ServiceProcess = typeof served;

function accept(port: MessagePortMain): void {
  const channel = {
    post: (message: unknown) => port.postMessage(message),
    listen: (listener: (message: unknown) => unknown) => port.on('message', ({ data }) => listener(data)),
  };
  port.on('close', clients.add(service, channel)).start();
}

const desktop: Remote<Desktop> = rpcOver(
  {
    post: (message) => process.parentPort.postMessage(message),
    listen: (listener) =>
      process.parentPort.on('message', ({ data, ports: [port] }) => (port ? accept(port) : listener(data))),
  },
  served,
);
const clients = new Clients();
const launch = JSON.parse(process.argv[2]) as Launch;
const service = createService(launch, (event) => clients.tell(event), desktop);
const { workspace } = service;
