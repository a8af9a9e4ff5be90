/** Links what frameworks connect by name: routes, config keys, templates, tables and mappers. */
package dev.tandem.repograph.internal.language.framework.link;
