'use strict';

module.exports = require('./support/bridge.cjs')('magic_string');
