/** The entry of the utility process, where all of the app's work with files and databases is done. */
import type { MessagePortMain } from 'electron';
import type { Settings } from '../../core/contract/app.ts';
import { rpcOver, type Remote } from '../../core/contract/rpc.ts';
import { Clients } from '../service/clients.ts';
import type { Desktop, Launch } from '../service/host.ts';
import { createService } from '../service/service.ts';
import { settingsOf } from '../store/settings.ts';
import { refreshUnpacked } from '../system/unpacked.ts';
import type { WindowState } from './window.ts';

/** What the main process may ask. */
const served = {
  prepare(): { theme: Settings['theme']; window?: WindowState } {
    refreshUnpacked();
    return { theme: settingsOf(workspace.store).theme, window: workspace.store.get('window') as WindowState };
  },
  keepWindow: (state: WindowState): void => workspace.store.set('window', state),
  grant: (file: string): string => workspace.handles.grantFile(file),
  show(file: string): void {
    const session = workspace.handles.grantFile(file);
    if (clients.count > 0) workspace.emit('openRequested', { session });
    else workspace.unopened = session;
  },
  close: (): Promise<void> => workspace.close(),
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
const service = createService(JSON.parse(process.argv[2]) as Launch, (event) => clients.tell(event), desktop);
const { workspace } = service;
