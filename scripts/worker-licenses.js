// Vite's `build.license` leaves out what a worker bundles, so the page's build lends that plugin to the worker's.
let listLicenses;

export const workerLicenses = {
  inPage: {
    name: 'lend-license-plugin',
    configResolved({ plugins }) {
      listLicenses = plugins.find(({ name }) => name === 'vite:license').generateBundle;
    },
  },
  inWorker: {
    name: 'worker-licenses',
    generateBundle(options, bundle) {
      const emitFile = (file) => this.emitFile({ ...file, fileName: `worker-${file.fileName}` });
      listLicenses.call({ environment: this.environment, emitFile }, options, bundle);
    },
  },
};
