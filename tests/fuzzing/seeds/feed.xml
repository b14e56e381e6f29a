<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><link>https://news.example/</link>
<item><title>Bridge opens</title><link>https://news.example/bridge</link></item></channel></rss>
