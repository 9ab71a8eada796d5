import { defineClientComponent } from 'vitepress'
import Theme from 'vitepress/theme-without-fonts'
import { h } from 'vue'
import FrameworkSwitch from './FrameworkSwitch.vue'
import './style.css'

const LiveExample = defineClientComponent(() => import('../../example/LiveExample.vue'))

export default {
  extends: Theme,
  Layout: () =>
    h(Theme.Layout, null, {
      'nav-bar-content-after': () => h(FrameworkSwitch),
      'home-hero-after': () => h('div', { class: 'example-place' }, h(LiveExample)),
    }),
}
