/** Makes a {@code RepoGraph} and a {@code Tandem} from a Spring Boot application's {@code tandem.*} properties. */
@NullMarked
package dev.tandem.spring;

import org.jspecify.annotations.NullMarked;
