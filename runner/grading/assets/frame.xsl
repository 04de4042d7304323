<?xml version="1.0" encoding="UTF-8"?>
<!-- What every page has. The including template gives the modes "title" and "body". -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8" doctype-system="about:legacy-compat" indent="no"/>

  <xsl:template match="/page">
    <html lang="en">
      <head>
        <meta name="generator" content="labrun"/>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
        <title><xsl:apply-templates select="." mode="title"/></title>
        <style><xsl:value-of select="@style"/></style>
      </head>
      <body>
        <header>
          <p class="faint"><xsl:value-of select="@title"/></p>
          <h1><xsl:apply-templates select="." mode="title"/></h1>
        </header>
        <xsl:if test="@notice">
          <p class="notice">
            <xsl:value-of select="@notice"/> A rung that asks for speed alone earns nothing.
          </p>
        </xsl:if>
        <main><xsl:apply-templates select="." mode="body"/></main>
        <footer class="faint">
          labrun <xsl:value-of select="@version"/> ·
          <xsl:value-of select="@gpu"/><xsl:if test="not(@gpu)">simulator</xsl:if> ·
          seed <xsl:value-of select="@seed"/> · course <xsl:value-of select="@course"/>
        </footer>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="note | remark">
    <li><xsl:value-of select="@text"/></li>
  </xsl:template>
</xsl:stylesheet>
