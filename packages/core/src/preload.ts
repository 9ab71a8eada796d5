// Importing this puts the host's code in the app's own bundle, so no tool waits for a download.
import * as code from './host/connect.js'
import { browserHost } from './host/detectHost.js'

browserHost.provide(code)
