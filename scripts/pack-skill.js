// A binding's `prepack`, run in its folder with the framework's name.
import { writeSkill } from './manual.js'

writeSkill(process.argv[2], '.')
