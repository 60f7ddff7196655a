'use strict';

module.exports = require('./support/bridge.cjs')('duplicate_code');
