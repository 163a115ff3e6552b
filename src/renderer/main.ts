import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/theme.css';
import './ui/controls.css';
import { mount } from 'svelte';
import App from './app/App.svelte';
import { loadLanguage } from './app/i18n.svelte.ts';
import { warmUp } from './transcript/warm-up.ts';

await loadLanguage();
mount(App, { target: document.body });
warmUp();
