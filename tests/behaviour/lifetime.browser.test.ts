import { lifetimeSuite } from './lifetime.suite.js'

lifetimeSuite()
